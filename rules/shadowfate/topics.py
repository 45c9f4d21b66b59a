from rules.shadowfate.runner import Runner


def topics_of(runner: Runner) -> set[str]:
    raise NotImplementedError
