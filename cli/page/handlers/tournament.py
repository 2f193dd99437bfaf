"""The tournament's answer: what each stack is worth, and then the shoves and the calls."""

from collections.abc import Iterator

import pokerodds as po
from pokerodds.base.command_lines import SEED
from pokerodds.base.errors import collect_warnings
from pokerodds.base.limits import MAX_SHOVE_SEATS, whole_number
from pokerodds.base.results import Record
from pokerodds.rules.positions import positions
from pokerodds.tournament.amounts import check_amount
from pokerodds.tournament.payoffs import Payoff, read_bounties, read_payoff
from pokerodds.tournament.push_fold import ShoveQuestion, why_not_fixable
from pokerodds.tournament.table import DecisionKey, ShoveTable, check_blinds, read_table, with_open
from pokerodds.views.tournament.hand_line import HandLine
from pokerodds.views.tournament.push_fold import PushFoldView
from pokerodds.views.words import money_format

from ...amounts import AmountReader, check_stacks_against_blind, read_prizes, read_share
from .editor import refuse_file
from .query import Query


def solve(query: Query) -> Iterator[Record]:
    """How the fields were read, a first solution if the table is slow, and then the final one."""
    amounts, reading = AmountReader(), dict[str, object](messages=query.messages, worth=[])
    table = _read_table(query, amounts)
    payoff = table and _read_payoff(query, amounts, table)
    if table and payoff and payoff.prizes:
        with collect_warnings():  # reading the payoff gave the same
            money = po.icm([*table.stacks, *payoff.others], payoff.prizes)[: len(table.stacks)]
        reading["worth"] = list(map(money_format(max(money)), money))
    if not table:
        yield {"reading": reading}
        return
    line = HandLine(table, query.text("decision"))
    fixed, reading["dropped"] = _read_fixed(query, table, line)
    yield {"reading": reading | {"shown": {k: line.name_of(key) for k, key in line.shown.items()}}}
    if payoff and not query.has_errors:
        for result, is_final in _solutions(query, ShoveQuestion(table, payoff, fixed, SEED)):
            yield {"solution": line.data(PushFoldView(result)) | {"isFinal": is_final}}


def _solutions(query: Query, question: ShoveQuestion) -> Iterator[tuple[po.PushFold, bool]]:
    """Each solution, and whether it is final. The host keeps the final one for later clicks."""
    for asked, result in list(query.host.tables):
        if asked == question:
            yield result, True
            return
    for result, is_final in question.answers(progress=query.progress, preview=True):
        if is_final:
            query.host.tables.append((question, result))
        yield result, is_final


def _read_table(query: Query, amounts: AmountReader) -> ShoveTable | None:
    """The stacks, the blinds and any raise; None if one has an error, which goes to its field."""
    texts, stacks, antes = query.items("table", str), [], {"ante": 0.0, "bb_ante": 0.0}
    whole_number("seats", len(texts), 2, MAX_SHOVE_SEATS)
    with query.reporting_to("blinds"):
        blinds = check_blinds(amounts.read_blinds("this", query.text("blinds")))
    for seat, text in enumerate(texts):
        with query.reporting_to(f"stack{seat}"):
            stacks.append(check_amount("a stack", amounts.read_one("a stack", text)))
            if not stacks[-1] > 0:
                raise po.PokerError("a stack must be more than 0")
    for field in filter(query.text, antes):
        with query.reporting_to(field):
            antes[field] = check_amount("an ante", amounts.read_one("an ante", query.text(field)))
    if not query.has_errors:
        with query.reporting_to("stack0"):
            check_stacks_against_blind(stacks, blinds[1])
    if query.has_errors:
        return None
    table = read_table(stacks, blinds, antes["ante"], antes["bb_ante"])
    return _with_raise(query, amounts, table) if query.text("opener") else table


def _with_raise(query: Query, amounts: AmountReader, table: ShoveTable) -> ShoveTable | None:
    names = positions(len(table.stacks))
    with query.reporting_to("opener"):
        if query.text("opener") not in names[:-1]:
            raise po.PokerError("choose a seat of this table, before the big blind")
    with query.reporting_to("opening"):
        refuse_file(query.text("opening"))
        if not (hands := po.Range(query.text("opening") or "none")):
            raise po.PokerError("give the hands that it raises with, such as 25%")
    with query.reporting_to("raise"):
        amount = amounts.read_one("the raise", query.text("raise"))
        if not query.has_errors:
            return with_open(table, {names.index(query.text("opener")): (amount, hands)})
    return None


def _read_payoff(query: Query, amounts: AmountReader, table: ShoveTable) -> Payoff | None:
    """The prizes, the field and the bounties; None if one has an error, which goes to its field."""
    prizes, others, bounties, share = None, list[float](), list[float](), 1.0
    if query.text("payouts"):
        with query.reporting_to("payouts"):
            prizes = read_prizes("the list of prizes", query.text("payouts"))
    if query.text("field"):
        with query.reporting_to("field"):
            if not query.text("payouts"):
                raise po.PokerError("other stacks matter only with prizes")
            others = amounts.read_list("the list of other stacks", query.text("field"))
    texts, seats = [text.strip() for text in query.items("bounties", str)], len(table.stacks)
    in_their_unit = AmountReader() if query.text("payouts") else amounts
    for seat, text in enumerate([*texts, *[""] * seats][:seats] if any(texts) else ()):
        with query.reporting_to(f"bounty{seat}"):
            if not text:
                raise po.PokerError("give this seat's bounty too, or 0")
            bounties.append(check_amount("a bounty", in_their_unit.read_one("a bounty", text)))
    if bounties and query.text("progressive"):
        with query.reporting_to("progressive"):
            share = read_share("this", query.text("progressive"))
    if not query.has_errors:
        with query.reporting_to("payouts"):
            knockouts = read_bounties(bounties or None, share, seats)
            return read_payoff(table.stacks, prizes, others, knockouts)
    return None


def _read_fixed(
    query: Query, table: ShoveTable, line: HandLine
) -> tuple[dict[DecisionKey, po.Range], dict[str, str]]:
    """The ranges that are held, and for each hold that no longer applies, by name, why not."""
    keys = {line.name_of(key): key for key in table.decisions()}
    fixed, dropped = {}, {}
    for name, text in query.mapping("fixed", str).items():
        if name not in keys:
            dropped[name] = "that decision no longer comes up"
        elif reason := why_not_fixable(table, keys[name]):
            dropped[name] = reason
        else:
            with query.reporting_to(name):
                refuse_file(text)
                fixed[keys[name]] = po.Range(text)
    return fixed, dropped
