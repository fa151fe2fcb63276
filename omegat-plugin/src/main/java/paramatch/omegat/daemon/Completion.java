package paramatch.omegat.daemon;

/** One way to go on from what has been typed. */
public final class Completion {
  public final String text;
  public final double confidence;

  public Completion(String text, double confidence) {
    this.text = text;
    this.confidence = confidence;
  }
}
