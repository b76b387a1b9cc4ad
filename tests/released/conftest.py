import pytest

from tests.released.samples import HOST_CLASS, POSTGRESQL_DUMP, SAMPLES


def fixture_of(samples):
    @pytest.fixture(params=samples, ids=lambda sample: sample.folder.name)
    def each(request, monkeypatch):
        for name, value in HOST_CLASS.items():
            monkeypatch.setenv(name, value)
        return request.param

    return each


sample = fixture_of(SAMPLES)
# 0.1.0 stored none. test_upgrade.py runs that release on PostgreSQL instead.
postgresql_sample = fixture_of([s for s in SAMPLES if (s.folder / POSTGRESQL_DUMP).exists()])
