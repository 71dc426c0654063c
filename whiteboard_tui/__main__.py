from whiteboard_tui.cli.main import main

main(prog_name="whiteboard")
