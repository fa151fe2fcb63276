"""The endings and small words of Japanese, mostly hiragana, each of which is learned as one.

They are listed, and not counted, so that every memory cuts a text alike. Search still counts
letters, and a model keeps the list that it was learned with.
"""

from paramatch.languages import primary

_ENDINGS = """
    ます ません ました ましょう です でした ない なく なかっ なし ずに せず ければ なければ
    ください たい たり って った んで んだ ながら
    なかった だけでなく だけではなく
"""
# These hold a negation's letters, and negate nothing.
_MUST = [
    first + second
    for first in ("なければ", "なくては", "ないと", "ねば")
    for second in ("ならない", "なりません", "ならず", "いけない", "いけません")
]
_NO_NEGATIONS = """
    かもしれない かもしれません かまいません 構いません かかわらず 関わらず 問わず 絶えず
    必ず はず はずに ずれ ずれる ずら ずか ずみ ずっと ずる 少ない 少なく 少なくとも
"""
_NEGATIONS = "含まず 無い 無く 無し"
_VERBS = """
    する して した すれ され される させ させる でき できる られ られる れる てい ている
    でい でいる ある あり あれ なる なり なっ おく いる しまう
    します できます されます あります なります
"""
_PARTICLES = """
    から まで より など だけ のみ ほど ごと ずつ には では とは への での との ので でも
    として について によって により による における において とともに かどうか
"""
_WORDS = """
    この その どの これ それ どれ これら それら ここ そこ どこ こと もの とき ため よう ところ
    すべて それぞれ いずれ いくつ どちら あらかじめ および または また さらに ただし しかし
    そして つまり たとえば あるいは もしくは かつ まず すでに まだ ほとんど ほか あと もう
"""


def kana_words(*languages: str) -> list[str]:
    has_japanese = "ja" in map(primary, languages)
    listed = f"{_ENDINGS} {_NO_NEGATIONS} {_NEGATIONS} {_VERBS} {_PARTICLES} {_WORDS}"
    return listed.split() + _MUST if has_japanese else []
