class Disagreement(AssertionError):
    pass


def agree(what, program, checker):
    if isinstance(program, dict) and isinstance(checker, dict):
        for key in sorted(program.keys() | checker.keys()):
            agree(f"{what}, {key}", program.get(key), checker.get(key))
    elif program != checker:
        raise Disagreement(f"{what}: the program has {program}, and the checker {checker}")
