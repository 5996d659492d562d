def search(index, query, selection, limit):
    from thrice.memory.entries import Recalled
    from thrice.memory.terms import terms_of
    from thrice.progress import ignore_progress
    from thrice.stopping import StopSignal

    index.catch_up(ignore_progress, StopSignal())
    found = index.mending(index.terms, lambda: index.terms.best(terms_of(query), selection, limit))
    entries = index.store.by_id(found)
    return [Recalled(entry=entries[k], relevance=1, why="words") for k in found]


def for_prompt(index, query, selection, tokens, threshold, stop):
    return search(index, query, selection, 3)
