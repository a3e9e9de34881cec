"""The names by which programs know the steps of a tournament's life. They are those of its commands."""

STEP_NAMES = {
    "submit-report": "results submit",
    "correct-report": "results correct",
    "withdraw-report": "results withdraw",
    "amend": "tournament amend",
    "reject": "tournament reject",
    "decline": "tournament decline",
    "cancel": "tournament cancel",
    "reinstate": "tournament reinstate",
    "lodge-appeal": "appeal lodge",
    "decide-appeal": "appeal decide",
    "withdraw-appeal": "appeal withdraw",
}
