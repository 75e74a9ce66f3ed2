"""Tunes a bot's parameters with Optuna, and confirms the winner on a fresh seed.

pip install optuna
python tune_optuna.py [--trials N] [--hands N]
"""

import argparse

import optuna

import holdem_arena as arena
from holdem import CALL, Action, Bot, GameStart, View, equity

OPPONENT = "textbook"


class Thresholds(Bot):
    """Bets with enough equity, and calls when the pot pays for it."""

    def game_start(self, game: GameStart) -> None:
        self.bet_above = game.params.get("bet_above", 0.85)
        self.size = game.params.get("size", 0.5)
        self.caution = game.params.get("caution", 0.0)

    def act(self, view: View) -> Action:
        share = equity(view.hole, view.board, len(view.opponents), samples=200).share
        pot = view.pot + view.to_call
        if view.to_call > view.big_blind:
            share -= self.caution
        if share > self.bet_above:
            return view.raise_or_call(view.me.bet + view.to_call + round(pot * self.size))
        return CALL if share > view.to_call / pot else view.check_or_fold()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--trials", type=int, default=40)
    parser.add_argument("--hands", type=int, default=10_000, help="for each trial")
    arguments = parser.parse_args()

    def objective(trial: optuna.Trial) -> float:
        bot = arena.with_params(
            Thresholds,
            bet_above=trial.suggest_float("bet_above", 0.4, 0.9),
            size=trial.suggest_float("size", 0.25, 1.5),
            caution=trial.suggest_float("caution", 0.0, 0.5),
        )
        # Every trial gets the same cards, so that luck decides less between them.
        result = arena.compare(bot, OPPONENT, seed="tuning", hands=arguments.hands, no_stop=True, save=False)
        assert result.estimate is not None
        return result.estimate

    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(objective, n_trials=arguments.trials)
    print(f"Best of the trials: {study.best_params}, at {study.best_value:+.1f} bb/100")

    # The best of many trials was partly lucky, so that figure is too high. Only new cards give a fair one.
    tuned = arena.with_params(Thresholds, **study.best_params)
    check = arena.compare(tuned, Thresholds, field=[OPPONENT], seed="confirming", save=False)
    print(f"On a fresh seed, against the defaults: {check.verdict}\n\n{check}")


if __name__ == "__main__":
    main()
