"""The two shipped expeditions, and their encounters by name."""

from game.expedition.course import FIRST, read_course
from game.storage.folders import shipped

THRONE_ROAD, LONG_NIGHT = read_course(shipped("data", FIRST)), read_course()


def scenario_file(encounter):
    return (THRONE_ROAD.paths | LONG_NIGHT.paths)[encounter]


def scenario_of(encounter):
    return (THRONE_ROAD.scenarios | LONG_NIGHT.scenarios)[encounter]
