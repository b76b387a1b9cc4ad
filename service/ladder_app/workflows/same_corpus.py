"""The corpus for a measurement, built again only if something that it is made from has changed."""

import time
from dataclasses import replace

from ladder_app.workflows.failed_attempts import next_sample
from ladder_app.workflows.harvest import CorpusRequest, build_corpus
from ladder_core.codec import decode, encode
from ladder_core.execution.git import find_commit, is_shallow
from ladder_core.measure.pool import Pool
from ladder_core.memo import memo_key
from ladder_core.seeds import SOURCES, Corpus
from ladder_core.store.database import Records
from ladder_core.store.harvests import Harvests
from ladder_core.store.seeds import load_seeds


def corpus_for(pool: Pool, records: Records, request: CorpusRequest, commit: str) -> Corpus:
    project, memo, stored = pool.lab.project, Harvests(records), load_seeds(records)
    config, repository = project.config, project.repository
    given = sorted(
        encode((it.seed, it.decisions))
        for it in stored
        if it.decisions or it.seed.source not in ("mutant", "fix")
    )
    settings = encode(
        (replace(request, deadline=None), config.corpus, config.source, config.prefix)
    )
    tools = pool.lab.toolchain.identity, is_shallow(repository)
    key = memo_key("corpus", commit, settings, tools, given)
    new_failures = "attempt" in (request.sources or SOURCES) and next_sample(project, records)
    if not new_failures and (known := memo.get(key)):
        corpus = decode(Corpus, known)
        # Another build may have been stored since, and a pinned commit may have to be restored.
        current = tuple(it.seed for it in stored if it.state == "active") == corpus.seeds
        bases = {seed.base for seed in corpus.seeds}
        if current and all(find_commit(repository, base) for base in bases):
            return corpus
    corpus = build_corpus(project, records, request, pool.progress, commit)
    if request.deadline is None or time.time() < request.deadline:
        memo.put(key, encode(corpus))
    return corpus
