"""Reads a SARIF log from standard input, and prints one line for each fact in it."""

import json
import sys


def span(artifact, region):
    return "{} {startLine}:{startColumn}-{endLine}:{endColumn}".format(
        artifact["uri"], **region
    )


def place(location):
    physical = location["physicalLocation"]
    return span(physical["artifactLocation"], physical["region"])


log = json.load(sys.stdin)
(run,) = log["runs"]
(invocation,) = run["invocations"]
driver = run["tool"]["driver"]
print(log["version"], driver["name"], run["columnKind"])
print("successful:", invocation["executionSuccessful"])
for notice in invocation["toolExecutionNotifications"]:
    print("notice", notice["level"], notice["message"]["text"])
for result in run["results"]:
    (location,) = result["locations"]
    print(result["level"], result["ruleId"], place(location), result["message"]["text"])
    for note in result["relatedLocations"]:
        print("note", note["id"], place(note), note["message"]["text"])
    for fix in result["fixes"]:
        for change in fix["artifactChanges"]:
            for each in change["replacements"]:
                where = span(change["artifactLocation"], each["deletedRegion"])
                print("fix", where, each["insertedContent"]["text"])
for rule in driver["rules"]:
    level = rule["defaultConfiguration"]["level"]
    print("rule", rule["id"], level, rule["fullDescription"]["text"])
