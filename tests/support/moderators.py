PASSWORD = "a long password"


async def account(server, name):
    client = await server.client()
    await client.ask("register", name=name, password=PASSWORD)
    return client


async def owner_of(server, name="Olga"):
    client, code = await server.client(hello=False), await server.node.site.ownership.offer()
    return await client.hello((await client.ask("claim", code=code, name=name, password=PASSWORD))["token"])


async def moderator_of(server, name="Mod"):
    """An appointment disconnects, so this is the connection after it."""
    client = await account(server, name)
    await server.node.moderation.discipline.appoint(client.player, True)
    return await server.client(client.token)
