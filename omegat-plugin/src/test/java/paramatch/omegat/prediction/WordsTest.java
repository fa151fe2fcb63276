package paramatch.omegat.prediction;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class WordsTest {
  @Test
  void oneKeyTakesOneWordOrMarkWithItsSpace() {
    for (String split :
        List.of(
            "nisseur |livre",
            " les |biens",
            "facture|.",
            "l’|",
            ", |et",
            "l’autorité |de",
            "12\u202f500,5 |kg",
            "<g0>|le",
            "\u00a0: |a",
            "删除|文件",
            "ファイル|を開く",
            "افتح |الملف",
            "😀|!")) {
      assertEquals(split.substring(0, split.indexOf('|')), Words.first(split.replace("|", "")));
    }
    assertEquals("", Words.first(""));
  }
}
