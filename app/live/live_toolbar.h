#pragma once

#include "app/live/result_saver.h"

#include <QWidget>

class QButtonGroup;
class QLineEdit;
class QMenu;
class QToolButton;

namespace strideview {

/// The row above the pictures: which of them are shown, where to go, and saving.
class LiveToolbar : public QWidget {
    Q_OBJECT

public:
    explicit LiveToolbar(QWidget* parent = nullptr);

    /// Nothing for all of them, side by side.
    [[nodiscard]] std::optional<Subject> single() const;
    /// Emits nothing.
    void setSingle(std::optional<Subject> subject);
    /// Presses the `index`th of the buttons on offer, from 0.
    void press(int index);
    void adaptTo(bool reference, bool stack, bool savable);
    void askForCell();
    /// Opens the menu for saving the result.
    void offerFormats();

signals:
    void arrangementChanged();
    void cellWanted(const QString& text);
    void fitWanted();
    void saveWanted(const QString& path, strideview::ResultFormat format);

private:
    void addChoice(int id, const QString& text, const char* name, const QString& description);
    void addFormat(ResultFormat format, const char* name, const QString& filter,
                   const QString& suffix);

    QButtonGroup* m_choices;
    QLineEdit* m_goTo;
    QToolButton* m_save;
};

/// A cell as people type it: "3, 4", "[2][3][4]", "3 4". Without a slice it is in `slice`. Throws
/// an Error that says what is wrong with the text, or that `shape` has no such cell.
CellIndex parseCell(const QString& text, const Shape& shape, std::size_t slice);

} // namespace strideview
