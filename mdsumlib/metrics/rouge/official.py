"""Run the official Perl script, to check and to time our scorer. Nothing else needs Perl."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from mdsumlib.errors import MdsumError
from mdsumlib.metrics.rouge.scorer import Score

_BUILD_EXCEPTIONS = r"""
tie my %lemmas, 'DB_File', shift or die $!;
while (<>) { my ($form, $lemma) = split; $lemmas{$form} = $lemma }
untie %lemmas;
"""
_RESULT = re.compile(r"^X (ROUGE-\w+)\S* Eval (\d+)\.X R:(\S+) P:(\S+) F:(\S+)$", re.MULTILINE)


def missing_part() -> str | None:
    """What must be installed before the script can run, if anything."""
    if find_spec("rouge_metric") is None:
        return "the rouge-metric package, which ships ROUGE-1.5.5.pl"
    if shutil.which("perl") is None:
        return "Perl"
    if subprocess.run(["perl", "-MXML::DOM", "-MDB_File", "-e1"], capture_output=True).returncode:
        return "Perl's XML::DOM and DB_File (on Debian: libxml-dom-perl)"
    return None


class OfficialScript:
    """ROUGE-1.5.5.pl with a set of texts written out for it. Use it in a `with` block."""

    def __init__(self, summaries: Sequence[str], references: Sequence[Sequence[str]]) -> None:
        missing = missing_part()
        if missing:
            raise MdsumError(f"the official ROUGE script needs {missing}")
        from rouge_metric.perl_cmd import ROUGE_EXEC

        self._script = Path(ROUGE_EXEC)
        self._scratch = tempfile.TemporaryDirectory()
        self._folder = Path(self._scratch.name)
        self._size = len(summaries)
        data = self._script.with_name("data")
        shutil.copy(data / "smart_common_words.txt", self._folder)
        lists = sorted(map(str, data.glob("WordNet-2.0-Exceptions/*.exc")))
        self._perl("-MDB_File", "-e", _BUILD_EXCEPTIONS, "WordNet-2.0.exc.db", *lists)
        with (self._folder / "pairs").open("w") as listing:
            for topic, (summary, texts) in enumerate(zip(summaries, references, strict=True)):
                for number, text in enumerate([summary, *texts]):
                    (self._folder / f"{topic}.{number}").write_bytes(text.encode())
                print(*(f"{topic}.{number}" for number in range(len(texts) + 1)), file=listing)

    def __enter__(self) -> "OfficialScript":
        return self

    def __exit__(self, *error: object) -> None:
        self._scratch.cleanup()

    def score(self, options: str) -> list[dict[str, Score]]:
        """What the script prints for each summary, given options such as '-n 2 -m -l 100'."""
        # -r 1 all but turns off the script's own bootstrap.
        printed = self._perl(
            str(self._script), "-e", ".", "-d", "-r", "1", *options.split(), "-z", "SPL", "pairs"
        )
        scores: list[dict[str, Score]] = [{} for _ in range(self._size)]
        for metric, topic, *values in _RESULT.findall(printed):
            scores[int(topic) - 1][metric.lower()] = Score(*map(float, values))
        return scores

    def _perl(self, *arguments: str) -> str:
        done = subprocess.run(["perl", *arguments], cwd=self._folder, capture_output=True, text=True)
        if done.returncode:
            raise MdsumError(f"the official ROUGE script failed: {done.stderr.strip().splitlines()[-1:]}")
        return done.stdout
