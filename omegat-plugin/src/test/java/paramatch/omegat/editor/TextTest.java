package paramatch.omegat.editor;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class TextTest {
  @Test
  void insertedWordsNeverRunIntoOthers() {
    assertEquals(" membres ", Spacing.between("États", "membres", "font"));
    assertEquals(" membres", Spacing.between("eux,", "membres", "."));
    assertEquals("autorité", Spacing.between("l'", "autorité", " de"));
    assertEquals("mot", Spacing.between("<g0>", "mot", "</g0>"));
    assertEquals("文件", Spacing.between("删除", "文件", "夹"));
  }

  @Test
  void offsetsPassOverDirectionMarks() {
    String text = "ab\u200f\u200e<g0>\u200e\u200fcd";
    assertEquals(7, Bare.offset(text, text.indexOf('d')));
    assertEquals(text.indexOf('d'), Bare.offsetIn(text, 7));
  }
}
