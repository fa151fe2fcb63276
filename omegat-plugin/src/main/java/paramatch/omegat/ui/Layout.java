package paramatch.omegat.ui;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathException;
import javax.xml.xpath.XPathFactory;
import org.omegat.gui.main.MainWindowUI;
import org.omegat.util.Log;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/**
 * Gives a new pane its place in OmegaT's saved layout. Left to OmegaT it would be a strip across
 * the whole window, and moving it afterwards stops the other panes from updating their titles.
 */
final class Layout {
  private Layout() {}

  /** Does nothing if the pane has a place, or if the editor is in a tab or floats. */
  static void placeBelowEditor(Path file, String key) {
    try (InputStream xml =
        Files.exists(file)
            ? Files.newInputStream(file)
            : MainWindowUI.class.getResourceAsStream("DockingDefaults.xml")) {
      Document layout = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(xml);
      Node editor = find(layout, "//Split/Dockable[Key/@dockName='EDITOR']");
      if (editor == null || find(layout, "//Key[@dockName='" + key + "']") != null) {
        return;
      }
      Element split = layout.createElement("Split");
      split.setAttribute("orientation", "0");
      split.setAttribute("location", "0.55");
      editor.getParentNode().replaceChild(split, editor);
      split.appendChild(editor);
      Element name = layout.createElement("Key");
      name.setAttribute("dockName", key);
      split.appendChild(layout.createElement("Dockable")).appendChild(name);
      StringWriter text = new StringWriter();
      TransformerFactory.newDefaultInstance()
          .newTransformer()
          .transform(new DOMSource(layout), new StreamResult(text));
      Files.writeString(file, text.toString());
    } catch (IOException
        | IllegalArgumentException
        | ParserConfigurationException
        | SAXException
        | TransformerException
        | XPathException failure) {
      Log.log(failure);
    }
  }

  private static Node find(Document layout, String path) throws XPathException {
    return (Node)
        XPathFactory.newDefaultInstance().newXPath().evaluate(path, layout, XPathConstants.NODE);
  }
}
