import pytest

from mdsumlib.datasets.embedded import read_sample


@pytest.fixture(scope="session")
def sample_topics():
    return tuple(read_sample())


@pytest.fixture(scope="session")
def topic(sample_topics):
    return next(topic for topic in sample_topics if topic.id == "ferry-grounding")
