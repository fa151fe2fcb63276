package paramatch.omegat.ui;

import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextField;
import javax.swing.table.AbstractTableModel;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.TableColumn;
import paramatch.omegat.Messages;

/** A list of items, shown in columns. Its cells are text, whatever they hold. */
public final class Table<T> {
  /** One column. It can be edited if it has a setter. */
  private final class Column {
    Class<?> type = String.class;
    Function<T, Object> value;
    BiConsumer<T, Object> setter;
  }

  /** Swing's view of the items. */
  private final class Model extends AbstractTableModel {
    private static final long serialVersionUID = 1L;

    @Override
    public int getRowCount() {
      return items.size();
    }

    @Override
    public int getColumnCount() {
      return columns.size();
    }

    @Override
    public Class<?> getColumnClass(int column) {
      return columns.get(column).type;
    }

    @Override
    public Object getValueAt(int row, int column) {
      return columns.get(column).value.apply(items.get(row));
    }

    @Override
    public boolean isCellEditable(int row, int column) {
      return columns.get(column).setter != null && getValueAt(row, column) != null;
    }

    @Override
    public void setValueAt(Object value, int row, int column) {
      columns.get(column).setter.accept(items.get(row), value);
      fireTableRowsUpdated(row, row);
    }
  }

  private final List<T> items = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private final Model model = new Model();
  public final JTable grid = new JTable(model);
  public final JScrollPane scroller = new JScrollPane(grid);

  public Table(String name) {
    grid.setName(name);
    grid.setAutoCreateColumnsFromModel(false);
    grid.setDefaultRenderer(String.class, Widgets.literal(new DefaultTableCellRenderer()));
    grid.setRowHeight(grid.getFontMetrics(grid.getFont()).getHeight() + 6);
    grid.setFillsViewportHeight(true);
    grid.putClientProperty("terminateEditOnFocusLost", true);
    grid.addPropertyChangeListener("tableCellEditor", editing -> selectEditedText());
    grid.getTableHeader().setReorderingAllowed(false);
    Widgets.leaveOnTab(grid);
  }

  /** What is typed into a cell replaces its value. Swing would add it to the end. */
  private void selectEditedText() {
    if (grid.getEditorComponent() instanceof JTextField) {
      ((JTextField) grid.getEditorComponent()).selectAll();
    }
  }

  public Table<T> column(String titleKey, int width, Function<T, Object> value) {
    return column(titleKey, width, String.class, value, null);
  }

  /** Figures, already written out, set to the right. */
  public Table<T> figures(String titleKey, int width, Function<T, Object> value) {
    return column(titleKey, width, Integer.class, value, null);
  }

  public Table<T> column(
      String titleKey,
      int width,
      Class<?> type,
      Function<T, Object> value,
      BiConsumer<T, Object> setter) {
    Column column = new Column();
    column.type = type;
    column.value = value;
    column.setter = setter;
    columns.add(column);
    TableColumn shown = new TableColumn(columns.size() - 1, width);
    shown.setHeaderValue(Messages.get(titleKey));
    grid.addColumn(shown);
    return this;
  }

  /** Keeps the selection at its place. */
  public void show(List<T> next) {
    int row = Math.min(grid.getSelectedRow(), next.size() - 1);
    List<T> copy = List.copyOf(next);
    items.clear();
    items.addAll(copy);
    model.fireTableDataChanged();
    if (!items.isEmpty()) {
      grid.setRowSelectionInterval(Math.max(0, row), Math.max(0, row));
    }
  }

  public void append(List<T> more) {
    if (!more.isEmpty()) {
      items.addAll(more);
      model.fireTableRowsInserted(items.size() - more.size(), items.size() - 1);
    }
  }

  public List<T> items() {
    return Collections.unmodifiableList(items);
  }

  public List<T> selected() {
    return Arrays.stream(grid.getSelectedRows())
        .filter(row -> row < items.size())
        .mapToObj(items::get)
        .collect(Collectors.toList());
  }

  public Optional<T> first() {
    return selected().stream().findFirst();
  }

  public void select(Predicate<T> wanted) {
    IntStream.range(0, items.size())
        .filter(row -> wanted.test(items.get(row)))
        .findFirst()
        .ifPresent(row -> grid.changeSelection(row, 0, false, false));
  }

  public void onSelection(Runnable listener) {
    grid.getSelectionModel().addListSelectionListener(change -> listener.run());
  }

  /** By Enter or a double click. */
  public void onOpen(Runnable action) {
    Widgets.onKey(grid, "ENTER", action);
    grid.addMouseListener(
        new MouseAdapter() {
          @Override
          public void mouseClicked(MouseEvent click) {
            if (click.getClickCount() == 2) {
              action.run();
            }
          }
        });
  }
}
