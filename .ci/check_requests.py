"""Checks the requests that the stand-in recorded against Discord's OpenAPI description."""

import json
import re
import sys
from collections import Counter
from typing import Any

from jsonschema import Draft202012Validator


def main(spec_path: str, record_path: str) -> None:
    with open(spec_path, encoding="utf-8") as file:
        spec: dict[str, Any] = json.load(file)
    validators: dict[str, Draft202012Validator] = {}
    for methods in spec["paths"].values():
        for operation in methods.values():
            if isinstance(operation, dict) and (body := operation.get("requestBody", {}).get("content", {}).get("application/json")):
                validators[operation["operationId"]] = Draft202012Validator({**body["schema"], "components": spec["components"]})

    checked: Counter[str] = Counter()
    shapes: set[str] = set()
    with open(record_path, encoding="utf-8") as file:
        for line in file:
            request: dict[str, Any] = json.loads(line)
            # Thousands of hands differ only in their words, whose lengths the stand-in checks.
            shape: str = request["operation"] + re.sub(r'"(?:[^"\\]|\\.)*"(?=[,}\]])', '""', line)
            if shape in shapes:
                continue
            shapes.add(shape)
            if isinstance(request["body"], list):
                # Discord's docs give this as a string, and its description as an integer.
                for command in request["body"]:
                    if command.get("default_member_permissions"):
                        command["default_member_permissions"] = int(command["default_member_permissions"])
            if not validators[request["operation"]].is_valid(request["body"]):
                sys.exit(f"Discord's description refuses: {line}")
            checked[request["operation"]] += 1
    if len(checked) < 5:
        sys.exit(f"some kinds of request were never recorded: {dict(checked)}")
    print(f"request shapes that fit Discord's description: {dict(checked)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
