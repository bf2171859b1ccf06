# One game node, PostgreSQL and its daily dump. The profile `cluster` adds a second node, and Caddy in front of both.
# Copy .env.example to .env first; docs/deployment.md explains the rest.
name: klondike

x-node: &node
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    # The password stays out of the URL, where it would need escaping.
    KLONDIKE_DATABASE: postgresql://klondike@database/klondike
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in .env, starting from a copy of .env.example}
    KLONDIKE_ACCESS: ${KLONDIKE_ACCESS:-}
    KLONDIKE_PUBLIC_URL: ${KLONDIKE_PUBLIC_URL:-}
    KLONDIKE_SITE_NAME: ${KLONDIKE_SITE_NAME:-}
    KLONDIKE_WELCOME: ${KLONDIKE_WELCOME:-}
    KLONDIKE_TRUSTED_PROXIES: ${KLONDIKE_TRUSTED_PROXIES:-${KLONDIKE_NETWORK:-172.30.52}.2}
  networks: [front, back]
  depends_on:
    database: { condition: service_healthy }
  logging: &logging
    driver: local # Unlike the default, it rotates.

services:
  node1:
    <<: *node
    ports: ["${KLONDIKE_LISTEN:-127.0.0.1:8000}:8000"]

  node2:
    <<: *node
    profiles: [cluster]

  caddy:
    image: caddy:2
    profiles: [cluster]
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      KLONDIKE_PUBLIC_URL: ${KLONDIKE_PUBLIC_URL:-:80}
    # Caddy takes an address without a path. The nodes serve the path, and redirect the root to it.
    command:
      - sh
      - -c
      - KLONDIKE_SITE=$$(echo "$$KLONDIKE_PUBLIC_URL" | cut -d/ -f1-3) exec caddy run --config /etc/caddy/Caddyfile
    volumes:
      - ./server/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      edge:
      front:
        ipv4_address: ${KLONDIKE_NETWORK:-172.30.52}.2 # Fixed, so that the nodes can trust this address alone.
    depends_on: [node1, node2]
    logging: *logging

  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: klondike
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    networks: [back]
    healthcheck:
      # By TCP: while it sets itself up, a passing server answers on the Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, klondike]
      interval: 5s
      timeout: 5s
      start_period: 60s
    logging: *logging

  backup:
    image: postgres:17
    restart: unless-stopped
    init: true
    entrypoint: [sh, /dump.sh]
    command: [daily]
    working_dir: /dumps
    environment:
      PGHOST: database
      PGUSER: klondike
      PGPASSWORD: *password
      PGDATABASE: klondike
    volumes:
      - ./server/dump.sh:/dump.sh:ro
      - ${KLONDIKE_DUMPS:-./dumps}:/dumps # Not a volume, so that `docker compose down --volumes` leaves them.
    networks: [back]
    depends_on:
      database: { condition: service_healthy }
    logging: *logging

networks:
  # Visitors reach Caddy here. Without IPv6, Docker would relay all who use it from one address of its own.
  edge:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd4b:6c6f:6e64::/64
  front:
    ipam:
      config:
        - subnet: ${KLONDIKE_NETWORK:-172.30.52}.0/24
          gateway: ${KLONDIKE_NETWORK:-172.30.52}.1
          ip_range: ${KLONDIKE_NETWORK:-172.30.52}.128/25 # Keeps Caddy's address free for it.
  back:
    internal: true

volumes:
  database:
  certificates:
