#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;
class QMenu;
class QToolButton;

namespace strideview {

/// The way from the step down to the thread on show. Parts that are not reached are empty.
struct Breadcrumb {
    QString step;
    QString call{};
    QString block{};
    QString thread{};

    bool operator==(const Breadcrumb&) const = default;
};

/// The line above the whole arrays: the breadcrumb, Go to, and the page's menus.
class PageHeader : public QWidget {
    Q_OBJECT

public:
    explicit PageHeader(QWidget* parent = nullptr);

    void setBreadcrumb(const Breadcrumb& crumbs);
    [[nodiscard]] const Breadcrumb& breadcrumb() const { return m_crumbs; }
    void setColouring(const QString& name);
    void setNaNOffered(bool offered);

    /// Puts the field of Go to in the breadcrumb's place.
    void openGoTo(const QString& start = {});
    void closeGoTo();

    // Whoever uses the header fills these when they are about to show.
    [[nodiscard]] QMenu& compareMenu() const;
    [[nodiscard]] QMenu& colourMenu() const;
    [[nodiscard]] QMenu& moreMenu() const;
    void showCompareMenu();

signals:
    void stepClicked();
    void callClicked();
    void firstNaNWanted();
    void goToTyped(const QString& text);
    void goToClosed();

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// In a narrow window the call gives way to the other parts.
    void fitCall();

    Breadcrumb m_crumbs;
    QWidget* m_trail;
    QToolButton* m_step;
    QToolButton* m_call;
    QToolButton* m_block;
    QToolButton* m_thread;
    QLineEdit* m_goTo;
    QToolButton* m_firstNaN;
    QToolButton* m_compare;
    QToolButton* m_colour;
    QToolButton* m_more;
};

} // namespace strideview
