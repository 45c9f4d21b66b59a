"""The limit on the availability of gear and implants at creation."""

from collections.abc import Iterator

from rules.engine.problems import Fault
from rules.shadowfate.document import HouseRules

LOWEST_UNCONVERTED = 8
CONVERSION_DIVISOR = 3


def implant_availability(printed: int, rules: HouseRules) -> int:
    if rules.convert_availability and printed >= LOWEST_UNCONVERTED:
        return round(printed / CONVERSION_DIVISOR)
    return printed


def availability_faults(availability: int, rules: HouseRules) -> Iterator[Fault]:
    limit = rules.max_availability
    if availability > limit:
        reason = f"availability {availability}; new runners are limited to {limit}"
        yield Fault("availability", reason, "Choose something else.", availability - limit)


def implant_availability_faults(printed: int, rules: HouseRules) -> Iterator[Fault]:
    for fault in availability_faults(implant_availability(printed, rules), rules):
        if printed >= LOWEST_UNCONVERTED and not rules.convert_availability:
            converted = round(printed / CONVERSION_DIVISOR)
            reason = f"{fault.reason} (the house rule “Convert availability” makes it {converted})"
            advice = (
                "Remove it, or ask your GM to turn on the house rule “Convert availability” "
                f"(convert_availability), which makes it {converted}."
            )
            fault = Fault(fault.code, reason, advice, fault.amount, bare_reason=fault.reason)
        yield fault
