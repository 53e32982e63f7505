// Makes the lesson in view a PDF of slides, and then asks where to save it.
#pragma once

namespace lab {

class MainWindow;

void exportSlides(MainWindow& window);

} // namespace lab
