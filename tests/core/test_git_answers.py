"""Git is asked once about an id, and each time about a name that can move."""

from ladder_core.git import repository as module
from ladder_core.git.repository import head, open_repository
from ladder_core.git.trees import entries, read_blobs, tree_of


def test_only_answers_about_ids_are_kept(make_repo, monkeypatch):
    repo = make_repo({"a.txt": "one"})
    repository = open_repository(repo.root)
    first, calls, run_git = head(repository), [], module.run_git

    def answers(name):
        blobs = read_blobs(repository, [f"{name}:a.txt"])
        return tree_of(repository, name), entries(repository, name), blobs

    before = answers(first)
    assert answers("HEAD") == before
    repo.write({"a.txt": "two"})
    repo.git("commit", "-am", "Two")
    assert all(new != old for new, old in zip(answers("HEAD"), before, strict=True))
    monkeypatch.setattr(module, "run_git", lambda *a, **k: calls.append(a) or run_git(*a, **k))
    assert (answers(first), calls) == (before, [])


def test_a_folder_with_a_line_break_in_its_name_opens(make_repo):
    repo = make_repo({"a.txt": "one"})
    moved = repo.root.rename(repo.root.with_name("two\nlines")).resolve()
    repository = open_repository(moved)
    assert (repository.root, repository.git_dir) == (moved, moved / ".git")
