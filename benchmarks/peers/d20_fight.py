"""The reference fight as a plain script on the d20 library. It keeps no log.

Usage: d20_fight.py RUNS. Prints its wins, actions and seconds as JSON.
"""

import json
import sys
import time

import d20

STAT = 12
HD_PENALTY = 1


class Hero:
    def __init__(self):
        self.hp, self.ap, self.weapon, self.armour = 10, 2, 6, 6
        self.quick = roll("1d20") < STAT


class Enemy:
    def __init__(self):
        self.hp, self.ap = roll("2d8"), 1


def roll(dice):
    return d20.roll(dice).total


def hurt(victim, amount):
    soaked = min(victim.ap, amount)
    victim.ap -= soaked
    victim.hp = max(0, victim.hp - amount + soaked)


def worn(die):
    if die and roll(f"1d{die}") <= 2:
        return die - 2 if die > 4 else 0
    return die


def passes(face):
    return face == 1 or (face != 20 and face + HD_PENALTY < STAT)


def attack(hero, enemy):
    face = roll("1d20")
    if passes(face):
        damage = roll("1d8" if hero.weapon else "1d6")
        hurt(enemy, damage * 2 if face == 1 else damage)
        if damage == 8:
            hero.weapon = worn(hero.weapon)
    elif face == 20:
        hero.weapon = worn(hero.weapon)


def defend(hero):
    face = roll("1d20")
    if not passes(face):
        damage = roll("1d6")
        hurt(hero, damage * 2 if face == 20 else damage)
        if face == 20:
            hero.armour = worn(hero.armour)


def fight():
    """Whether the party wins, and in how many actions."""
    heroes, enemies = [Hero() for _ in range(4)], [Enemy() for _ in range(4)]
    order = [h for h in heroes if h.quick] + enemies + [h for h in heroes if not h.quick]
    actions = 0
    while True:
        for actor in order:
            if not actor.hp:
                continue
            actions += 1
            opponents = enemies if isinstance(actor, Hero) else heroes
            target = opponents[0]
            attack(actor, target) if isinstance(actor, Hero) else defend(target)
            if not target.hp:
                opponents.pop(0)
                if not opponents:
                    return bool(heroes), actions


if __name__ == "__main__":
    start = time.perf_counter()
    results = [fight() for _ in range(int(sys.argv[1]))]
    seconds = time.perf_counter() - start
    wins, actions = map(sum, zip(*results, strict=True))
    print(json.dumps({"wins": wins, "actions": actions, "seconds": seconds}))
