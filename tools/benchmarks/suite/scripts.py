"""What a script's call costs, and how soon a saved script runs in watch mode."""

import statistics
import sys
import time

from harness import Result, own_module, reported, rounds, scratch_folder, server_in

CALL_ROUNDS = 7
SAVES = 11
JOBS = 1000
STEPS = 100
SAVE_PATIENCE_SECONDS = 10
# One step of a script's loop. Each is reported less the empty loop.
STEP_CODE = {"loop": "", "read": "n = it.health;", "write": "it.health = i;",
             "native_call": "stopwatch.nothing(it);"}


def timed_script() -> str:
    lines = ['strake.property("bench.health", {type: "int", storage: "none"});']
    bodies = {name: f"for (var n, i = 0; i < {STEPS}; ++i) {{ {code} }}"
              for name, code in STEP_CODE.items()}
    for name, body in {**bodies, "empty": ""}.items():
        lines.append(f'strake.operation("bench.{name}", {{params: {{it: "entity"}}}}, '
                     f"function (it) {{ {body} }});")
    return "\n".join(lines)


class ScriptCall:
    def measure(self) -> Result:
        modules = {"scripting": {"folder": "scripts"}, **own_module("stopwatch")}
        with scratch_folder() as folder:
            (folder / "scripts").mkdir()
            (folder / "scripts/bench.js").write_text(timed_script())
            with server_in(folder, {"workers": 1, "modules": modules}) as server:

                def cost(operation: str, jobs: int) -> float:
                    return statistics.median(float(server.admin("stopwatch.time", operation, jobs))
                                             for _ in rounds(CALL_ROUNDS))

                steps = {name: cost(f"bench.{name}", JOBS // 20) / STEPS for name in STEP_CODE}
                loop = steps.pop("loop")
                also = {f"{name}_ns": round(step - loop) for name, step in steps.items()}
                also["native_to_native_ns"] = round(cost("stopwatch.nothing", JOBS))
                return reported(cost("bench.empty", JOBS), unit="ns", also=also)


class ScriptSave:
    def measure(self) -> Result:
        config = {"watch": True, "modules": {"scripting": {"folder": "scripts"}}}
        delays = []
        with scratch_folder() as folder:
            (folder / "scripts").mkdir()
            script = folder / "scripts/version.js"
            script.write_text("module.exports = -1;")
            with server_in(folder, config) as server:
                for version in rounds(SAVES):
                    saved = time.monotonic()
                    script.write_text(f"module.exports = {version};")
                    while server.admin("scripting.eval", "require('./version')") != version:
                        if time.monotonic() > saved + SAVE_PATIENCE_SECONDS:
                            sys.exit("the saved script never ran")
                    delays.append((time.monotonic() - saved) * 1000)
        return reported(statistics.median(delays), unit="ms", aim=1000,
                        also={"slowest_ms": round(max(delays))})


ROWS = {"script-call": ScriptCall(), "script-save": ScriptSave()}
