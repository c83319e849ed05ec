#include "learning/archive.h"

#include <cmath>

#include "kernels/lanes.h"

namespace triplelab {

void Archive::parameters(const std::string& name, Rows rows) {
  floats(name, rows);
  if (reads_ && !allFinite(rows.all())) reject(quote(name), " holds a number that is not finite");
}

double Archive::real(const std::string& name, double value) {
  std::optional<double> stored = value;
  number(name, stored);
  if (!stored) reject(quote(name), " is missing");
  return *stored;
}

int64_t Archive::whole(const std::string& name, int64_t value, int64_t lowest, int64_t highest) {
  const double stored = real(name, static_cast<double>(value));
  if (stored != std::round(stored) || stored < static_cast<double>(lowest) ||
      stored > static_cast<double>(highest))
    reject(quote(name), " is ", stored, ", not a whole number from ", lowest, " to ", highest);
  return static_cast<int64_t>(stored);
}

}  // namespace triplelab
