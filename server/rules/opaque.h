#pragma once

#include <array>
#include <cstddef>
#include <exception>
#include <new>
#include <utility>

namespace stonecutter::rules {

// A value whose type only its game knows. Unlike std::any it never allocates, which would cost a
// tenth of judging a move, and it can be compared. `Kind` keeps apart values that mean different
// things.
template <typename Kind, std::size_t Capacity>
class Opaque {
 public:
  Opaque() = default;
  Opaque(const Opaque& other) : type_(other.type_) {
    if (type_ != nullptr) type_->copy(other, *this);
  }
  Opaque(Opaque&& other) noexcept : type_(other.type_) {
    if (type_ != nullptr) type_->move(other, *this);
  }
  Opaque& operator=(const Opaque& other) {
    if (this != &other) *this = Opaque(other);
    return *this;
  }
  Opaque& operator=(Opaque&& other) noexcept {
    if (this == &other) return *this;
    if (type_ != nullptr) type_->destroy(*this);
    type_ = other.type_;
    if (type_ != nullptr) type_->move(other, *this);
    return *this;
  }
  ~Opaque() {
    if (type_ != nullptr) type_->destroy(*this);
  }

  template <typename T>
  static Opaque holding(T value) {
    static_assert(sizeof(T) <= Capacity && alignof(T) <= kAlignment,
                  "keep the value's large parts in a vector or a string");
    Opaque made;
    new (made.bytes_.data()) T(std::move(value));
    made.type_ = &kType<T>;
    return made;
  }

  [[nodiscard]] bool empty() const { return type_ == nullptr; }
  template <typename T>
  [[nodiscard]] bool holds() const {
    return type_ == &kType<T>;
  }
  template <typename T>
  [[nodiscard]] const T& as() const {
    // A value only ever goes back to the game that made it.
    if (!holds<T>()) std::terminate();
    return *std::launder(reinterpret_cast<const T*>(bytes_.data()));
  }
  template <typename T>
  [[nodiscard]] T& as() {
    return const_cast<T&>(std::as_const(*this).template as<T>());
  }

  friend bool operator==(const Opaque& a, const Opaque& b) {
    return a.type_ == b.type_ && (a.empty() || a.type_->equal(a, b));
  }

 private:
  static constexpr std::size_t kAlignment = 8;

  struct Type {
    void (*copy)(const Opaque& from, Opaque& to);
    void (*move)(Opaque& from, Opaque& to);
    void (*destroy)(Opaque& value);
    bool (*equal)(const Opaque& a, const Opaque& b);
  };

  const Type* type_ = nullptr;
  alignas(kAlignment) std::array<std::byte, Capacity> bytes_;

  template <typename T>
  static constexpr Type kType{
      [](const Opaque& from, Opaque& to) { new (to.bytes_.data()) T(from.as<T>()); },
      [](Opaque& from, Opaque& to) { new (to.bytes_.data()) T(std::move(from.as<T>())); },
      [](Opaque& value) { value.as<T>().~T(); },
      [](const Opaque& a, const Opaque& b) { return a.as<T>() == b.as<T>(); }};
};

}  // namespace stonecutter::rules
