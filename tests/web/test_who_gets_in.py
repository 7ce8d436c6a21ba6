import re

import pytest
from core_kit import fight

from radlog.interfaces.web import addresses, api, dialogs
from radlog.interfaces.web.server import Server
from radlog.session import Refused

BODIES = {
    "/api/do": {"text": "note hello"},
    "/api/compose": {"verb": "undo"},
    "/api/form": {"verb": "undo"},
    "/api/load": {"name": "reference-fight"},
    "/api/amend": {"n": 5, "drop": True},
    "/api/revoke": {"seat": "Brick"},
    "/api/expert": {},
    "/show/form": {"verb": "note"},
    "/show/preview": {"n": 5, "drop": True},
}
QUERY = {"who": "Ada", "field": "hp", "n": 5}
PATHS = [route.path for router in (api.ROUTES, dialogs.ROUTES) for route in router.routes]


def call(client, path, **how):
    if path in BODIES:
        return client.post(path, json=BODIES[path], **how)
    return client.get(path, params=QUERY, **how)


def test_every_route_asks_for_a_seat(serve):
    served = serve(fight())
    before, nobody = served.session.status(), served.client()
    for headers in ({}, {"authorization": "Bearer mistyped"}):
        answers = {path: call(nobody, path, headers=headers).status_code for path in PATHS}
        assert answers == dict.fromkeys(PATHS, 401)
    assert served.session.status() == before


def test_what_is_the_gms_is_refused_to_a_player(serve):
    served = serve(fight())
    ada, before = served.client("Ada"), served.session.status()
    paths = ["/api/links", "/api/revoke", "/api/load", "/api/amend", "/api/odds"]
    paths += ["/show/seats", "/show/load", "/show/amend", "/show/preview", "/show/odds"]
    assert {path: call(ada, path).status_code for path in paths} == dict.fromkeys(paths, 403)
    for text in ("Brick attack Thug 1", "set Ada hp 9", "secret party test WIS"):
        assert ada.post("/api/do", json={"text": text}).status_code == 403
    assert served.client("table").post("/api/do", json={"text": "note hi"}).status_code == 403
    assert served.session.status() == before


def test_other_host_names_and_origins_are_refused(serve):
    served = serve(fight())
    gm, port = served.client("gm"), served.server.address.port
    for path in ("/", "/static/table.js", "/schema/openapi.json", "/api/status", "/api/do"):
        for headers, status in (
            ({"host": f"table.test:{port}", "origin": f"http://table.test:{port}"}, 200),
            ({"host": f"other.test:{port}"}, 403),
            ({"host": "["}, 403),
            ({"origin": "http://other.test"}, 403),
            ({"origin": "http://127.0.0.1:1"}, 403),
            ({"origin": "null"}, 403),
        ):
            assert call(gm, path, headers=headers).status_code == status, (path, headers)


def test_revoking_a_link_ends_its_stream_and_no_other(serve):
    served = serve(fight())
    old, brick = served.client("Ada"), served.client("Brick")
    with served.stream("Ada") as events:
        assert next(events)[0] == "screen"
        new = served.client("gm").post("/api/revoke", json={"seat": "Ada"}).json()["link"]
        assert [name for name, _ in events][-1] == "revoked"
    assert [it.get("/api/status").status_code for it in (old, brick)] == [401, 200]
    assert served.session.links.seat_of(new.partition("#")[2]) == "Ada"


def test_no_request_reads_a_file_by_its_path(serve, tmp_path):
    served = serve(fight())
    file = tmp_path / "rats.toml"
    file.write_text('[[enemies]]\nname = "Rat"\nhd = 1')
    gm, before = served.client("gm"), served.session.status()
    assert gm.post("/api/load", json={"name": str(file)}).status_code == 400
    assert gm.post("/api/do", json={"text": f"load {file}"}).status_code == 400
    assert gm.get("/static/..%2fapp.py").status_code == 404
    assert served.session.status() == before
    assert gm.post("/api/load", json={"name": file.name, "text": file.read_text()}).is_success
    assert served.session.sheet("Rat")


def test_by_default_the_table_listens_on_loopback_alone():
    listener, address = addresses.listen(0, lan=False)
    with listener:
        assert listener.getsockname()[0] == "127.0.0.1"
    assert address.names == ("127.0.0.1", "localhost")


def test_on_the_lan_the_players_links_hold_the_machines_own_address(serve, monkeypatch):
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["192.168.1.20"])
    served = serve(fight(), lan=True, names=[])
    gm, port = served.client("gm"), served.server.address.port
    shared = {it["seat"]: it["link"] for it in gm.get("/api/links").json()}
    assert list(shared) == ["Ada", "Brick", "Cole", "Dee", "table"]
    assert re.fullmatch(rf"http://192\.168\.1\.20:{port}/#[\w-]{{24}}", shared["Ada"])
    assert served.server.link("gm").startswith("http://127.0.0.1:")
    assert gm.get("/", headers={"host": f"192.168.1.20:{port}"}).is_success


def test_the_wifi_is_preferred_to_virtual_adapters():
    adapters = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("vmnet8", "192.168.56.1"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "10.0.0.7"),
    ]
    assert addresses.likeliest_first(adapters) == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize(
    "other",
    [
        "VMware Virtual Ethernet Adapter for VMnet8",
        "Hyper-V Virtual Ethernet Adapter #2",
        "VirtualBox Host-Only Ethernet Adapter",
        "Microsoft Wi-Fi Direct Virtual Adapter",
        "TAP-Windows Adapter V9",
        "Realtek PCIe GbE Family Controller",
    ],
)
def test_on_windows_the_wi_fi_comes_before_every_other_adapter(other):
    adapters = [(other, "192.168.17.1"), ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.7")]
    assert addresses.likeliest_first(adapters) == ["10.0.0.7", "192.168.17.1"]


def test_on_windows_a_cable_comes_before_a_virtual_machine():
    adapters = [("VMware Network Adapter VMnet1", "192.168.17.1"), ("Realtek GbE", "10.0.0.7")]
    assert addresses.likeliest_first(adapters)[0] == "10.0.0.7"


def test_a_port_in_use_and_a_name_that_is_none_are_refused(serve):
    served = serve(fight())
    with pytest.raises(Refused, match="Try another --port"):
        Server(served.session, served.server.address.port)
    with pytest.raises(Refused, match="no host name"):
        Server(served.session, 0, names=["http://laptop/"])
