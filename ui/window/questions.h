#pragma once

#include <QElapsedTimer>
#include <QMessageBox>
#include <QProgressDialog>

#include <map>

namespace hitscope {

// Gives the button that was pressed. `names` renames some of them.
int ask(QWidget& window, const QString& question, QMessageBox::StandardButtons buttons,
        const std::map<QMessageBox::StandardButton, QString>& names = {});

// Asks where to save. The name always ends in `suffix`, so that no WAD, mesh or capture can be chosen.
QString askSavePath(QWidget& parent, const QString& title, const QString& proposal, const QString& suffix);
// True at once if there is no such file.
bool mayReplace(QWidget& parent, const QString& path);

// Waits for background work while the window goes on painting. Unless that is over in a blink, it shows its progress.
class Waiting {
public:
    enum class Cancel : std::uint8_t { Offered, NotOffered };

    Waiting(QWidget& window, const QString& what, Cancel cancel = Cancel::Offered);

    // False if the user canceled.
    bool until(const std::function<bool()>& done);
    void setProgress(int done, int total);

private:
    QProgressDialog dialog_;
    Cancel cancel_;
    QElapsedTimer clock_;
};

} // namespace hitscope
