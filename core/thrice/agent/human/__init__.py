"""The user's part in a run: approvals, refusals, questions and messages."""

from thrice.agent.human.interruptions import NobodyThere, Refused, Replan, Unclear

__all__ = ["NobodyThere", "Refused", "Replan", "Unclear"]
