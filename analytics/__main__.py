from analytics.cli.commands import main

main()
