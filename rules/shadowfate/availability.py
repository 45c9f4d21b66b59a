"""The limit on the availability of gear and implants at creation."""

from collections.abc import Iterator

from rules.engine.problems import Fault
from rules.shadowfate.document import HouseRules
from rules.shadowfate.entries.equipment import Implant

CONVERT = f"“{HouseRules.model_fields['convert_availability'].title}”"


def implant_availability(implant: Implant, rules: HouseRules) -> int:
    return implant.converted_availability if rules.convert_availability else implant.availability


def availability_faults(availability: int, rules: HouseRules) -> Iterator[Fault]:
    limit = rules.max_availability
    if availability > limit:
        reason = f"availability {availability}; new runners are limited to {limit}"
        yield Fault("availability", reason, "Choose something else.", availability - limit)


def implant_availability_faults(implant: Implant, rules: HouseRules) -> Iterator[Fault]:
    """Yield a fault if the implant is too rare. It names the house rule if that would allow it."""
    converted = implant.converted_availability
    for fault in availability_faults(implant_availability(implant, rules), rules):
        if converted <= rules.max_availability:
            reason = f"{fault.reason} (the house rule {CONVERT} makes it {converted})"
            advice = (
                f"Remove it, or ask your GM to turn on the house rule {CONVERT}, "
                f"which makes it {converted}."
            )
            fault = Fault(fault.code, reason, advice, fault.amount, bare_reason=fault.reason)
        yield fault
