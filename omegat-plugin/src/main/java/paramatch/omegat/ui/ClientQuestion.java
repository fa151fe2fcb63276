package paramatch.omegat.ui;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import paramatch.omegat.Messages;
import paramatch.omegat.daemon.ProjectInfo;
import paramatch.omegat.project.Session;
import paramatch.omegat.windows.ClientDialog;

/** The pane's line that asks whom a new project is for. It can be left unanswered. */
final class ClientQuestion {
  private static final int CLIENTS_NAMED = 5;

  private ClientQuestion() {}

  static void write(Page page, Session session, ProjectInfo project) {
    if (project.offer != null) {
      offer(page, session, project.offer);
    }
    page.bold(Messages.get("client.question"));
    for (String client :
        project.clients.subList(0, Math.min(CLIENTS_NAMED, project.clients.size()))) {
      page.text("  ").link(client, () -> ClientDialog.attach(session, client, null)).faint("  |");
    }
    String other = project.clients.isEmpty() ? "client.first" : "client.other";
    page.text("  ").link(Messages.get(other), () -> ClientDialog.open(session)).faint("  |");
    page.text("  ")
        .link(Messages.get("client.nobody"), () -> ClientDialog.attach(session, "", null));
    page.text(" ").endLine();
  }

  private static void offer(Page page, Session session, ProjectInfo.Offer offer) {
    String used =
        Stream.concat(Stream.ofNullable(offer.client), offer.references.stream())
            .collect(Collectors.joining(", "));
    Dialogs.Task accept =
        () -> {
          session.calls.acceptOffer();
          session.reopen();
        };
    page.text(
        Messages.get(offer.moved ? "client.moved" : "client.copied", offer.folder, used) + "  ");
    page.link(Messages.get("client.accept"), () -> Dialogs.inBackground(accept))
        .text(" ")
        .endLine();
  }
}
