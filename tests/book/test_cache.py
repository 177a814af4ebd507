import numpy as np
import pandas as pd
import pytest

from mdsumlib.book import code_digest
from mdsumlib.book.cache import Cache
from mdsumlib.book.evaluation import map_topics
from mdsumlib.book.fingerprint import fingerprint


def notebook(source):
    namespace = {"__name__": "__main__", "np": np}
    exec(source, namespace)
    return namespace["step"]


def test_a_step_runs_once_and_comes_back_whole(tmp_path):
    log = tmp_path / "log"
    step = notebook(f"def step(n):\n open({str(log)!r}, 'a').write('x')\n return dict(a=np.arange(n))")
    for _ in range(2):
        assert Cache(tmp_path).step(step, 3)["a"].tolist() == [0, 1, 2]
    assert log.read_text() == "x"
    frame = pd.DataFrame({"x": [1.5, None], "name": ["a", "b"]})
    assert Cache(tmp_path).step(notebook("def step(f): return f"), frame).equals(frame)


@pytest.mark.parametrize(
    ("change", "is_same"),
    [
        ("k = 3\ndef inner(x): return x * k\ndef step(x): return inner(x)", False),
        ("k = 2\ndef inner(x): return x + k\ndef step(x): return inner(x)", False),
        ("k = 2\ndef inner(x): return x * k\ndef step(x=1): return inner(x)", False),
        ("k = 2\nother = 9\n\ndef inner(x):  # doubled\n return x * k\ndef step(x): return inner(x)", True),
    ],
)
def test_a_notebook_function_is_known_by_all_that_it_can_see(change, is_same):
    original = notebook("k = 2\ndef inner(x): return x * k\ndef step(x): return inner(x)")
    assert (fingerprint(original) == fingerprint(notebook(change))) == is_same


def test_a_file_is_known_by_its_content(tmp_path):
    (file := tmp_path / "model").write_text("one")
    before = fingerprint(file)
    file.write_text("two")
    assert fingerprint(file) != before


def test_library_code_counts_through_imports_and_shipped_files(tmp_path, monkeypatch):
    def digest(**files):
        for name, content in files.items():
            (tmp_path / name.replace("_", ".")).write_text(content)
        for cached in caches:
            cached.cache_clear()
        return code_digest.code_digest("mdsumlib.top")

    caches = code_digest.code_digest, code_digest._read_module, code_digest._data_files
    monkeypatch.setattr(code_digest, "PACKAGE_DIR", tmp_path)
    try:
        first = digest(top_py="def f():\n from mdsumlib.low import X", low_py="X = 'w.json'", w_json="1")
        assert digest(low_py='"""About."""\nX = "w.json"  # why', other_py="Y = 1") == first
        assert digest(w_json="2") != first
        assert digest(w_json="1", low_py="X = 'w.json' * 2") != first
    finally:
        for cached in caches:
            cached.cache_clear()


def test_a_broken_off_evaluation_resumes(tmp_path, sample_topics):
    gate, log = tmp_path / "gate", tmp_path / "log"
    step = notebook(
        "def step(topic):\n"
        f" if topic.id == 'ferry-grounding': open({str(gate)!r})\n"
        f" open({str(log)!r}, 'a').write('x')\n"
        " return topic.id"
    )
    with pytest.raises(FileNotFoundError):
        map_topics(Cache(tmp_path), "ids", step, sample_topics, 1)
    gate.touch()
    results = map_topics(Cache(tmp_path), "ids", step, sample_topics, 1)
    assert [value for value, _ in results] == [topic.id for topic in sample_topics]
    assert len(log.read_text()) == len(sample_topics)
