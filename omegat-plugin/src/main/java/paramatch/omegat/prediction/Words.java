package paramatch.omegat.prediction;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How much of a prediction one key takes. */
final class Words {
  private static final String SPACELESS = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}ー";
  private static final String LETTER = "[\\p{L}\\p{M}\\p{N}\\u200c\\u200d&&[^" + SPACELESS + "]]";

  /** A tag, a word or number, a run of one Japanese or Chinese script, or a mark. */
  private static final Pattern FIRST =
      Pattern.compile(
          "(?U)\\s*(</?[a-zA-Z]+\\d+/?>"
              + ("|"
                  + LETTER
                  + "+(([-'’]|(?<=\\d)[.,:/\\u00a0\\u202f](?=\\d))"
                  + LETTER
                  + "+)*['’]?")
              + "|\\p{IsHan}{1,2}|\\p{IsHiragana}+|[\\p{IsKatakana}ー]+|\\X)\\s*");

  private Words() {}

  /** The first word or mark, with the spaces around it. */
  static String first(String prediction) {
    Matcher word = FIRST.matcher(prediction);
    return word.lookingAt() ? word.group() : prediction;
  }
}
