"""Writes the same data as TOML in any of the ways that TOML allows."""

import json
import re
from itertools import count

HEADER, DOTTED, INLINE = range(3)


def laid_out(data, random):
    """Every comment in the text is different, and ends in a semicolon."""
    numbers = count()

    def comment():
        return f'  # {next(numbers)} = "[{{,;' if random.random() < 0.3 else ""

    def key(path):
        def one(name):
            bare = [name] * 3 if re.fullmatch(r"[\w-]+", name, re.A) else []
            return random.choice([*bare, json.dumps(name), f"'{name}'"])

        return random.choice([".", " . "]).join(map(one, path))

    def enclosed(parts, ends):
        if random.random() < 0.5:
            gap = random.choice(["", " "])
            return ends[0] + gap + f",{gap}".join(parts) + gap + ends[1]
        indent = random.choice(["", "  ", "\t"])
        return f"{ends[0]}\n{''.join(f'{indent}{p},{comment()}{chr(10)}' for p in parts)}{ends[1]}"

    def value(given):
        if isinstance(given, dict):
            return enclosed([pair for k in given for pair in pairs((k,), given[k])], "{}")
        if isinstance(given, list):
            return enclosed([*map(value, given)], "[]")
        if isinstance(given, str) and given.isprintable() and not {*given} & {*"'\"\\"}:
            return random.choice(['"{}"', "'{}'", '"""{}"""', "'''\n{}'''"]).format(given)
        return json.dumps(given)

    def pairs(path, given):
        if isinstance(given, dict) and given and random.random() < 0.4:
            return [pair for k in given for pair in pairs((*path, k), given[k])]
        return [key(path) + random.choice(["=", " = "]) + value(given)]

    def shuffled(queues):
        """Each queue keeps its own order."""
        turns = [queue for queue in map(list, queues) for _ in queue]
        random.shuffle(turns)
        return [queue.pop(0) for queue in turns]

    def body(path, table, dotted=()):
        """The lines of a section, and the queues of sections that must follow somewhere."""
        own, later = [], []
        for name, given in table.items():
            where, style = (*path, *dotted, name), random.randrange(3)
            if isinstance(given, dict) and given and style == DOTTED:
                lines, queues = body(path, given, (*dotted, name))
                own.append(lines)
                later += queues
            elif isinstance(given, dict) and style == HEADER:
                lines, queues = body(where, given)
                needed = lines or not queues or random.random() < 0.5
                later += [*queues, [section(f"[{key(where)}]", lines)] if needed else []]
            elif isinstance(given, list) and isinstance(given[0], dict) and style == HEADER:
                later.append([part for entry in given for part in listed(where, entry)])
            else:
                own.append([f"{key((*dotted, name))} = {value(given)}"])
        return shuffled(own), later

    def listed(path, entry):
        lines, queues = body(path, entry)
        return [section(f"[[{key(path)}]]", lines), *shuffled(queues)]

    def section(header, lines):
        indent = random.choice(["", "", "  "])
        return "\n".join(indent + line + comment() for line in (header, *lines))

    lines, queues = body((), data)
    return "\n".join([section("", lines), *shuffled(queues)]) + random.choice(["", "\n"])
