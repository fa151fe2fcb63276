package paramatch.omegat;

import java.awt.Color;

/** The plugin's colours. They are mixed with the theme's own, so they suit light and dark. */
public final class Colours {
  public static final Color RED = new Color(0xE5484D);
  public static final Color GREEN = new Color(0x30A46C);
  public static final Color BLUE = new Color(0x3E8BFF);
  public static final Color AMBER = new Color(0xFFB000);
  public static final Color VIOLET = new Color(0xB05CE6);

  private Colours() {}

  public static Color mix(Color first, Color second, double share) {
    return new Color(
        (int) (first.getRed() * share + second.getRed() * (1 - share)),
        (int) (first.getGreen() * share + second.getGreen() * (1 - share)),
        (int) (first.getBlue() * share + second.getBlue() * (1 - share)));
  }
}
