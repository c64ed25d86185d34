from router.system.keys import load_keys


async def test_with_keys_only_the_probes_are_open(start_http, tmp_path):
    (tmp_path / "keys.txt").write_text("books secret")
    service, client = await start_http(server={"api_keys_file": "keys.txt"})
    service.keys = load_keys(service.settings.server)
    paths = ["/health", "/ready", "/status", "/metrics", "/nowhere"]
    for authorization, statuses in [
        ("", [200, 200, 401, 401, 401]),
        ("Bearer secre", [200, 200, 401, 401, 401]),
        ("Bearer sécret", [200, 200, 401, 401, 401]),
        ("bearer secret", [200, 200, 200, 200, 404]),
    ]:
        assert [(await client.get(path, headers={"Authorization": authorization})).status for path in paths] == statuses
    assert [(await client.request(method, "/")).status for method in ("GET", "HEAD", "POST")] == [200, 200, 401]


async def test_without_keys_a_foreign_page_is_refused(start_http):
    _, client = await start_http(wait=False)
    for headers, status in [
        ({"Origin": "http://shop.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:3000", "Host": "localhost:8080"}, 403),
        ({"Origin": "http://rebound.example:8080", "Host": "rebound.example:8080"}, 403),
        ({"Origin": "http://localhost:8080", "Host": "localhost:8080"}, 422),
        ({"Host": "[::1]:8080"}, 422),
    ]:
        assert (await client.post("/v1/extract", data=b"", headers=headers)).status == status, headers
