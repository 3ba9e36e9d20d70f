"""The output format: one line for each ratio."""


def print_ratio(label, value, baseline_label, baseline, target=None, unit="ms"):
    """`value` and `baseline` are in seconds if `unit` is "ms", else in `unit`. `target` is the maximum ratio."""
    scale = 1000 if unit == "ms" else 1
    verdict = "" if target is None else f"{'within' if value / baseline <= target else 'MISSES'} {target}"
    figures = f"{value * scale:8.1f} {unit:3} {value / baseline:6.2f} × {baseline_label} ({baseline * scale:.1f})"
    print(f"  {label:42}{figures:68}{verdict}", flush=True)
