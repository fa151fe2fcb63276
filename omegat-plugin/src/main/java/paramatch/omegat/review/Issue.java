package paramatch.omegat.review;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.util.List;
import javax.swing.Icon;
import javax.swing.JButton;
import javax.swing.JMenuItem;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.SwingUtilities;
import org.omegat.core.data.SourceTextEntry;
import org.omegat.gui.issues.IIssue;
import org.omegat.gui.issues.SimpleColorIcon;
import paramatch.omegat.Colours;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.Finding;
import paramatch.omegat.project.Directions;
import paramatch.omegat.ui.Page;
import paramatch.omegat.ui.PageView;
import paramatch.omegat.ui.Widgets;

/** One finding, as a row of OmegaT's Issues window. */
final class Issue implements IIssue {
  /** Views listen for OmegaT's font for ever, so all issues share one. Made on Swing's thread. */
  private static PageView view;

  private final SourceTextEntry entry;
  private final String target;
  private final Finding finding;
  private final Directions directions;
  private final Runnable onDismiss;
  private boolean dismissed;

  /** With no action, it cannot be dismissed. */
  Issue(
      SourceTextEntry entry,
      String target,
      Finding finding,
      Directions directions,
      Runnable onDismiss) {
    this.entry = entry;
    this.target = target;
    this.finding = finding;
    this.directions = directions;
    this.onDismiss = onDismiss;
  }

  @Override
  public Icon getIcon() {
    return new SimpleColorIcon(Colours.AMBER);
  }

  @Override
  public String getTypeName() {
    return Messages.term("finding.", finding.kind);
  }

  @Override
  public int getSegmentNumber() {
    return entry.entryNum();
  }

  /** The table reads a cell as HTML if it begins with a tag. */
  @Override
  public String getDescription() {
    String text = dismissed ? Messages.get("issues.dismissed", finding.message) : finding.message;
    return text.startsWith("<") ? "\u200e" + text : text;
  }

  @Override
  public Component getDetailComponent() {
    view = view == null ? new PageView("paramatch.issue") : view;
    Page page = view.newPage().bold(finding.message).endLine();
    page.segment(entry.getSrcText(), marks(finding.sourceSpan), directions.source);
    view.show(page.segment(target, marks(finding.targetSpan), directions.target));
    JPanel panel = new JPanel(new BorderLayout());
    panel.add(new JScrollPane(view.pane), BorderLayout.CENTER);
    if (hasMenuComponents()) {
      JButton button = Widgets.button("issues.dismiss", this::dismiss);
      button.addActionListener(
          pressed -> {
            button.setEnabled(false);
            SwingUtilities.getWindowAncestor(button).repaint();
          });
      panel.add(Widgets.row(button), BorderLayout.SOUTH);
    }
    panel.setMinimumSize(new Dimension(0, view.pane.getFont().getSize() * 10));
    return panel;
  }

  @Override
  public boolean hasMenuComponents() {
    return onDismiss != null && !dismissed;
  }

  @Override
  public List<? extends JMenuItem> getMenuComponents() {
    JMenuItem item = Widgets.named(new JMenuItem(), "issues.dismiss");
    item.addActionListener(chosen -> dismiss());
    return List.of(item);
  }

  private void dismiss() {
    dismissed = true;
    onDismiss.run();
  }

  private static List<Page.Mark> marks(int[] span) {
    return span == null ? List.of() : List.of(new Page.Mark(span, Page.Wash.TO_EDIT));
  }
}
