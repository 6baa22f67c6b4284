// A fix or a compute that sees the contacts of the pair style and the walls.
#pragma once

#include "engine/engine.h"
#include "host/host.h"

namespace powerdem {

class Observer {
public:
  // Whether it wants to see this evaluation of the forces.
  virtual bool watching() const { return true; }
  virtual pdem_observer observer() = 0;

protected:
  ~Observer() = default;
};

// The core's observer for an object's member functions. begin and end may be left out.
template <auto observe, auto begin = nullptr, auto end = nullptr, class Object>
pdem_observer observer_of(Object *object) {
  pdem_observer made{};
  made.context = object;
  made.observe = [](void *context, pdem_engine *engine, const pdem_contacts *contacts) {
    (static_cast<Object *>(context)->*observe)(*engine, *contacts);
  };
  if constexpr (!std::is_null_pointer_v<decltype(begin)>)
    made.begin = [](void *context, pdem_engine *) { (static_cast<Object *>(context)->*begin)(); };
  if constexpr (!std::is_null_pointer_v<decltype(end)>)
    made.end = [](void *context, pdem_engine *) { (static_cast<Object *>(context)->*end)(); };
  return made;
}

inline Vector column(const pdem_column *columns, int n) {
  return plugin_vector(pdem_entry(columns, n));
}

} // namespace powerdem
