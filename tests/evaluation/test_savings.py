from paramatch.evaluation import savings, trial
from paramatch.evaluation.edits import EditCounter
from paramatch.evaluation.split import Division
from paramatch.learning.edits import apply
from paramatch.matches import Match, Repair
from paramatch.memory import Memory
from paramatch.units import Unit

EDITS = EditCounter("fr")


def outcome(target, translation, repairs=()):
    repairs = list(repairs)
    first = Match(1, "m", "", target, apply(target, repairs), 80, 80, 0.8, 0.8, {}, [], [], repairs)
    suggestions = {trial.PLAIN: target, trial.DEFAULT: first.suggestion}
    return trial.Outcome("", translation, 0.8, 0.8, first, suggestions)


def test_a_useless_match_costs_no_more_than_typing_afresh():
    unmatched = trial.Outcome("", "un deux trois", 0, 0, None, {})
    job = savings.whole_job([unmatched, outcome("a b c d e", "x y"), outcome("a b", "a c")], EDITS)
    assert (job.plain, job.suggested) == (6, 6)


def test_harm_is_counted_for_sure_repairs_and_guesses_apart():
    def repair(start, old, new, sure):
        span = start, start + 1
        return Repair("phrase", span, span, span, span, old, new, sure=sure)

    repairs = [repair(0, "a", "xx", True), repair(2, "b", "yy", False), repair(4, "c", "z", False)]
    repairs.append(repair(6, "d", "w", False))
    trust = savings.trust([outcome("a b c d", "xx b z w", repairs)], EDITS)
    assert (trust.sure, trust.guesses) == (savings.Harm(1, 0), savings.Harm(3, 1))
    assert (trust.saved, trust.saved_by_sure) == (2, 1)


def test_a_replayed_segment_draws_on_those_before_it_and_no_others():
    held = [Unit("Close the small window now", "Fermez la petite fenêtre")] * 2
    with Memory.temporary("en", "fr", paraphrases=()) as memory:
        division = Division([], held, [0], [1, 0])
        apart, replayed = trial.translate(memory, division), trial.replay(memory, division)
    assert [one.first is not None for one in replayed.job] == [True, False]
    assert savings.whole_job(apart.job, EDITS).suggested == 8
    assert savings.replay_gain(apart, replayed, EDITS).whole_job.suggested == 4
