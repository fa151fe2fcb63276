"""The endings and small words that Japanese writes in hiragana, each of which is learned as one.

They are listed, and not counted, so that every memory cuts a text alike. Search still counts
letters, and a model keeps the list that it was learned with.
"""

from paramatch.languages import primary

_ENDINGS = """
    ます ません ました ましょう です でした ない なく なかっ なし ずに せず ければ なければ
    なければならない なければなりません ください たい たり って った んで んだ ながら
    なかった だけでなく
"""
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
    return f"{_ENDINGS} {_VERBS} {_PARTICLES} {_WORDS}".split() if has_japanese else []
