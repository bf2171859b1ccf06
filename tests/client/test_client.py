import subprocess
from collections import Counter
from pathlib import Path

from klondike.shipped import shipped
from server import generate_types
from tests.support import needs


def test_the_unit_tests_pass_in_node():
    node = needs.node()
    files = sorted(Path(__file__).parent.rglob("*.test.mjs"))
    assert files
    run = subprocess.run([node, "--test", *files], capture_output=True, text=True, timeout=60)
    assert run.returncode == 0, run.stdout + run.stderr


def test_no_folder_holds_more_than_twenty_source_files():
    sizes = Counter(path.parent for path in shipped("client").rglob("*") if path.suffix in (".js", ".ts", ".css"))
    del sizes[shipped("client") / "bundle"]
    assert max(sizes.values()) <= 20, sizes.most_common(1)


def test_the_message_types_are_those_of_the_servers_structs():
    assert generate_types.TARGET.read_text() == generate_types.generate(), "Run `make types`."
