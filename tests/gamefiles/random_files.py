"""Small game files made at random, with every key of the format."""

import json
import random
import re
from typing import NamedTuple

from tests.gamefiles.brute_force.throws import CHANGING, FANCY, PLAIN

NEW_WORDS = ["sum", "left", "turns", "straight", "adv", "x", "l", "most", "winners", "suited"]
LARGE = ["32767", "40000", "-32768", "3000000000", "99999999999999999"]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]


class Case(NamedTuple):
    text: str
    strategies: list
    """By seat."""
    loaded: dict
    has_choices: bool


class Maker(random.Random):
    """`kind` is bets, contest or turns. With `old`, only format 1 is used."""

    def case(self, kind, old=False):
        self.kind, self.old, self.new = kind, old, 0 if old else 1
        self.seats = 1 if kind == "bets" else self.choice([2, 2, 3, 3, 4])
        names = self.sample(NEW_WORDS, 4) if self.odds(0.3) else ["a", "b", "c", "k"]
        self.kept, self.settings = names[: self.randint(1, 3)], names[3:]
        self.each = self.kept[: self.randint(0, 2)] if kind == "turns" else []
        self.chooses, self.has_cards = self.odds(0.55 * self.new), self.odds(0.2 * self.new)
        self.fractions, self.large = self.odds(0.4), self.odds(0.2)
        self.stages = [f"s{number}" for number in range(self.randint(0, 2))]
        self.offered, self.rethrows, self.stored = [], False, set()
        file = self.throw() | {"settings": {name: self.setting() for name in self.settings}}
        if kind == "bets":
            file["bets"] = {f"b{n}": self.lines(file, 0) for n in range(self.randint(1, 3))}
        else:
            file[kind] = self.pot() | {"lines": self.lines(file, 0)}
        if kind == "turns" and self.odds(0.4):
            file["bets"] = {f"b{n}": self.side_bet() for n in range(self.randint(1, 2))}
        for place, name in enumerate(self.stages, 1):
            stage = file.setdefault("stages", {})[name] = self.throw()
            stage["lines"] = self.lines(stage, place)
        if kind != "turns":
            file["settings"] |= {name: 1 for name in self.kept if name not in self.stored}
        if self.has_cards:
            faces = self.choice([[1, 2], [1, 2, 3], [-1, 2, 2], [1, 2, 4]])
            file["decks"] = {"deck": {"faces": faces, self.choice(["suits", "packs"]): 2}}
        if has_choices := bool(self.offered or self.rethrows):
            file["strategies"] = {name: self.strategy() for name in ("one", "two")}
        text = to_toml(file)
        return Case(text, self.plans(has_choices), self.loading(text), has_choices)

    def odds(self, chance):
        return self.random() < chance

    def setting(self):
        values = [0, 1, 2, 3, -2, *[0.5, -1.25] * self.fractions, *[50_000] * self.large]
        by_seat = self.seats > 1 and self.odds(0.5 * self.new)
        self.by_seat = by_seat
        return self.choices(values, k=self.seats) if by_seat else self.choice(values)

    def plans(self, has_choices):
        names = ["one", "two"]
        # The manual does not say which of two equally good ways to rethrow is taken.
        if has_choices and not (self.rethrows and self.seats > 1):
            names += ["optimal"] * 3 * (self.kind != "turns" or self.seats == 2)
        plans = self.choices(names, k=self.seats) if self.odds(0.5) else []
        plans = plans or [self.choice(names)] * self.seats
        if has_choices and not (self.rethrows and self.seats > 1) and self.odds(0.3):
            plans[self.randrange(self.seats)] = "best-reply"
        return plans

    def loading(self, text):
        sides = sorted({int(side) for side in re.findall(r"d([234])", text)})
        owners = ["table", *(str(seat + 1) for seat in range(self.seats))]
        owners += re.findall(r'"(me|you)" = "[^"]*d\d', text) * 2 * self.new
        count = self.choice([0, 0, 0, 1, 2]) if sides else 0
        return {
            owner: [self.randint(1, 3), *self.choices([0, 1, 1, 2, 5], k=self.choice(sides) - 1)]
            for owner in self.choices(owners, k=count)
        }

    def values(self):
        """What can be read with no dice showing."""
        given = {"bets": [], "contest": ["seat", "players", "best"], "turns": ["seat", "players"]}
        neighbours = [f"{side}.{name}" for side in ("left", "right") for name in self.each]
        return [*self.kept * 2, *self.settings, *given[self.kind], *neighbours]

    def throw(self):
        if self.odds(0.15):
            return {}
        if self.chooses and self.odds(0.15):
            self.rethrows = True
            return {"roll": self.choice(list(PLAIN)), "rethrows": self.randint(1, 2)}
        if self.odds(0.15):
            return {"roll": {"me": self.roll(), "you": self.roll()}}
        return {"roll": self.roll()}

    def roll(self):
        number = f"min(abs({self.choice(self.values())}) // 1, {self.randint(2, 3)})"
        if self.has_cards and self.odds(0.7):
            return f"{self.choice([1, 1, 2, 3, f'({number})'])} from deck"
        if self.old:
            odd = ["d3 - d2 + 1", "2d{0,0,-3,2}", "d{1,40000,-70000}", "3d3kh2", "3d3kl2", "d3!"]
            return self.choice([*PLAIN, *odd])
        table = self.choice([PLAIN, PLAIN, FANCY, CHANGING])
        return self.choice(list(table)).replace("#", number)

    def facts(self, stage):
        rolls, facts = stage.get("roll", {}), []
        for name, roll in ({"": rolls} if isinstance(rolls, str) else rolls).items():
            some = self.choice([self.choice(self.kept), *self.settings, "1", "2", "-1"])
            words = ["highest", "lowest", "alike", "distinct", f"count({some})", "count(2)"]
            words += ["die(1)"] * ("dl1" not in roll or "(" not in roll)
            if roll[0] in "23" and not re.search("dh|kl1", roll):
                words += ["die(2)", f"die(1 + ({some} > 0))"]
            if self.new:
                end = self.choice(["highest", "lowest"])
                words += ["straight", f"count({self.choice(COMPARISONS)} {some})"]
                words += [f"{end}({self.choice(['1', '2', f'1 + ({some} > 0)'])})"]
                words += ["suited"] * 3 * ("deck" in roll)
            facts += [name or "total"] * 6 + [f"{name}.{w}".lstrip(".") for w in words]
        return facts

    def number(self, names, depth=2):
        if not depth or self.odds(0.35):
            constants = ["0", "1", "2", "3", "-1", "-3", *["0.5", "1.2"] * self.fractions]
            return self.choice(names if self.odds(0.7) else constants + LARGE * self.large)
        a, b = self.number(names, depth - 1), self.number(names, depth - 1)
        divisor = self.choice(["2", "3", "-2", f"(abs({b}) + 1)", f"(-1 - abs({b}))"])
        forms = [f"({a} {sign} {b})" for sign in "++-*"] + [f"min({a}, {b})", f"max({a}, {b}, 0)"]
        forms += [f"({a} {sign} {divisor})" for sign in ["//", "%", *"//" * self.fractions]]
        forms += [f"abs({a})", f"(-{a})", f"({self.condition(names, depth - 1)})"]
        if self.kind == "turns" and "seat" in names and not re.search(r"(sum|most|least)\(", a):
            forms += [f"{over}({a})" for over in ("sum", "most", "least")]
        return self.choice(forms)

    def condition(self, names, depth=1):
        a, b = self.choice(names), self.number(names, depth)
        forms = [f"{a} {sign} {b}" for sign in COMPARISONS]
        forms += [f"{a} {self.choice(COMPARISONS)} {self.randint(1, 4)}"] * 4
        forms += [f"{a} % 2 == 0", f"{b} {self.choice(['in', 'not in'])} (2, {a})"]
        forms += [f"1 < {a} <= {b}", f"{a} != 0 and 6 // {a} > {b}"]
        if depth and self.odds(0.25):
            word = self.choice(["and", "or", "and not", "or not"])
            return f"({self.choice(forms)}) {word} ({self.condition(names, depth - 1)})"
        return self.choice(forms)

    def lines(self, stage, place):
        count = self.randint(1, 4)
        return [self.line(stage, place, n == count - 1) for n in range(count)]

    def line(self, stage, place, is_last):
        names, line = self.values() + self.facts(stage), {}
        if self.chooses and self.odds(0.6):
            line["option"] = self.choice(["hit", "stand", "fold"])
            for pick in ["n", "m"][: self.choice([0, 0, 0, 1, 1, 2])]:
                top = self.choice(["2", f"min({self.choice(names)} // 1, 3)"])
                line.setdefault("pick", {})[pick] = f"{self.randint(-1, 1)}..{top}"
            names = names + [*line.get("pick", ())] * 6
            self.offered.append(line)
        if self.odds(0.2 if is_last else 0.4 if "option" in line else 0.95):
            line["when"] = self.condition(names)
        goes_back = self.stages and place and "when" in line and self.odds(0.25)
        if goes_back or (self.stages[place:] and self.odds(0.6)):
            line["next"] = self.choice(self.stages if goes_back else self.stages[place:])
        else:
            line |= self.ending(names)
        if "next" in line or self.kind == "turns":
            self.store(line, names, goes_back or self.kind == "turns")
        if self.odds(0.2):
            drinkers = self.sample(["self", "left", "right", "others"], 2)
            drinks = {who: f"min(abs({self.number(names, 1)}), 5)" for who in drinkers}
            line["drinks"] = drinks if self.kind == "turns" else drinks[drinkers[0]]
        return line | self.counted(names, "")

    def counted(self, names, ending):
        mark = {"mark": self.choice(["seen", "met"]) + ending} if self.odds(0.12 * self.new) else {}
        tally = {"tally": {f"points{ending}": self.number(names)}}
        return mark | (tally if self.odds(0.15 * self.new) else {})

    def ending(self, names):
        if self.kind == "turns":
            return {"result": self.choice(["pass"] * 4 + ["again", "win", "out", "out"])}
        if self.kind == "contest":
            return {"result": "bust"} if self.odds(0.2) else {"score": self.number(names, 1)}
        return self.payout(names)

    def payout(self, names):
        if self.odds(0.25):
            return {"result": self.choice(["lose", "push"])}
        bottom = self.choice(["1", "1", "2", f"abs({self.choice(names)}) + 1"])
        return {"pays": f"{self.number(names)} {self.choice(['to', 'for'])} {bottom}"}

    def store(self, line, names, can_repeat):
        for name in self.sample(self.kept, self.randint(0, len(self.kept))):
            self.stored.add(name)
            number = self.number(names, 1)
            if self.odds(0.35 * self.new):
                sides = ["", "left.", "right."] if name in self.each else [""]
                for side in self.sample(sides, min(len(sides), self.randint(1, 2))):
                    line.setdefault("add", {})[side + name] = number
            else:
                side = self.choice(["", "", "left.", "right."]) if name in self.each else ""
                wrapped = can_repeat and self.odds(0.8)
                line.setdefault("keep", {})[side + name] = f"{number} % 3" if wrapped else number

    def pot(self):
        pot = {"players": self.seats, "wins": self.choice(["highest", "lowest"])}
        pot["rake"] = self.choice([0, 0, 0.1])
        if self.kind == "contest":
            return pot | {"ties": self.choice(["split", "replay", *["replay-left"] * self.new])}
        starts = ["0", "1", "2", "players", *["1 / 2"] * self.fractions]
        pot["each"] = {name: self.choice([*starts, "seat", *self.settings]) for name in self.each}
        pot["shared"] = {name: self.choice(starts) for name in self.kept if name not in self.each}
        if self.odds(0.75):
            ends = [f"turns >= {self.randint(2, 5)}"] * 2 + [self.condition(self.values())]
            pot["until"] = " or ".join(dict.fromkeys(self.sample(ends, self.randint(1, 2))))
            pot["score"] = self.number(self.values())
        return pot

    def side_bet(self):
        names = ["won(1)", "won(players)", "won(2)", "winners", "players", "turns"]
        names = [name for name in (*names, *self.kept) if name not in self.each]
        names = [name for name in names + self.settings if name not in self.settings * self.by_seat]
        return [
            {"when": self.condition(names)} | self.payout(names) | self.counted(names, "_aside")
            for _ in range(self.randint(1, 2))
        ]

    def strategy(self):
        entries = []
        for line in self.choices(self.offered, k=3) if self.offered else ():
            entry = {"take": line["option"]}
            if self.odds(0.7):
                entry["when"] = self.condition(self.values() + ["total"] * 3 * self.odds(0.2))
            if picks := [name for name in line.get("pick", ()) if self.odds(0.7)]:
                entry["pick"] = {name: self.choice(["1", "2", *self.values()]) for name in picks}
            entries.append(entry)
        for _ in range(2 * self.rethrows):
            names = [*self.values(), "total", "alike", "highest", "rethrows"]
            entries.append({"when": self.condition(names)} if self.odds(0.6) else {})
            entries[-1]["rethrow"] = self.condition([*names, *["face", "face", "repeat"] * 5])
        return entries


def to_toml(file):
    def written(value):
        if isinstance(value, dict):
            return "{ " + ", ".join(f'"{k}" = {written(v)}' for k, v in value.items()) + " }"
        if isinstance(value, list) and isinstance(value[0], dict):
            return "[\n" + "".join(f"  {written(line)},\n" for line in value) + "]"
        return json.dumps(value, ensure_ascii=False)

    top = {key: file[key] for key in ("roll", "rethrows") if key in file}
    sections = {key: table for key, table in file.items() if key not in (*top, "stages")}
    sections |= {f"stages.{name}": stage for name, stage in file.get("stages", {}).items()}
    return "".join(
        f"[{name}]\n" * bool(name) + "".join(f"{k} = {written(v)}\n" for k, v in table.items())
        for name, table in {"": top, **sections}.items()
    )
