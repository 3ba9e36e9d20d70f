from haversack.cli import run

run()
