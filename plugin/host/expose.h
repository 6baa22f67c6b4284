// Access to the members that LAMMPS keeps private or protected.
#pragma once

namespace powerdem {

// An explicit instantiation may name a private member. So after EXPOSE(Class, member),
// get<Class_member>(object) reads it, and a member that LAMMPS renames stops the build.
template <class Tag, auto Member> struct Exposed {
  friend auto exposed(Tag /*tag*/) { return Member; }
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EXPOSE(Class, member)                                                                      \
  struct Class##_##member {                                                                        \
    using Owner = Class;                                                                           \
    friend auto exposed(Class##_##member);                                                         \
  };                                                                                               \
  template struct Exposed<Class##_##member, &Class::member>
// NOLINTEND(bugprone-macro-parentheses)

template <class Tag, class Object> const auto &get(const Object &object) {
  return static_cast<const typename Tag::Owner &>(object).*exposed(Tag{});
}

template <class Tag, class Object> auto &change(Object &object) {
  return static_cast<typename Tag::Owner &>(object).*exposed(Tag{});
}

} // namespace powerdem
