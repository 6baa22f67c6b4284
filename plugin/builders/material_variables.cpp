#include "builders/material_variables.h"

#include "bridge/engine.h"

namespace powerdem {

void MaterialVariables::command(int narg, char **arg) {
  Words words(lmp, "material_variables", narg, arg);
  const std::string name = words.word("the material's name");
  const std::string prefix = words.done() ? name : words.word("the prefix");
  if (!words.done())
    words.fail("'" + words.word("") + "' is one word too many: give NAME [PREFIX]");
  if (!utils::is_id(prefix))
    words.fail("'" + prefix +
               "' cannot start a variable's name: add a prefix of letters and digits");
  Words line(lmp, "material_variables", {"material", name});
  const pdem_spec spec = Engine::read_contact(lmp, line);
  for (pdem_key key : {PDEM_KEY_MODULUS, PDEM_KEY_POISSON, PDEM_KEY_DENSITY, PDEM_KEY_YIELD_STRESS})
    if (pdem_spec_has(&spec, key))
      set_variable(lmp, prefix + "_" + pdem_key_name(key), spec.value[key]);
}

} // namespace powerdem
