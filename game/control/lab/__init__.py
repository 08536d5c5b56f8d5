"""The balance lab: many battles of a scenario and its variants, and what they add up to."""

from game.control.lab.batch import Batch
from game.control.lab.plan import Plan
from game.control.lab.report import Report

__all__ = ["Batch", "Plan", "Report"]
