FROM python:3.13-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
WORKDIR /source
COPY pyproject.toml README.md requirements.lock ./
COPY server server
COPY client client
COPY migrations migrations
ENV PIP_CONSTRAINT=/source/requirements.lock PIP_BUILD_CONSTRAINT=/source/requirements.lock
RUN python -m venv /opt/klondike && /opt/klondike/bin/pip install --no-cache-dir .
# The package installs even where its solver does not compile. An image should not.
RUN /opt/klondike/bin/python -c "from klondike.solver import COMPILED; assert COMPILED"

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data --create-home klondike
COPY --from=build /opt/klondike /opt/klondike
ENV PATH=/opt/klondike/bin:$PATH KLONDIKE_HOST=0.0.0.0 KLONDIKE_PORT=8000 KLONDIKE_DATABASE=sqlite:////data/klondike.db
# A container's own address is of no use in a link.
ENV KLONDIKE_GUESS_ADDRESS=off
USER 10001
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["python", "-c", "import http.client, os; probe = http.client.HTTPConnection('127.0.0.1', int(os.environ['KLONDIKE_PORT'])); probe.request('GET', '/healthz'); raise SystemExit(probe.getresponse().status != 200)"]
CMD ["klondike", "serve"]
