"""How well the bots play, with 95% intervals and seats rotated. Run: python benchmarks/bots --help"""

from command import main

if __name__ == "__main__":
    main()
