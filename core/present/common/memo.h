#pragma once

#include <memory>
#include <optional>

namespace hitscope {

// Keeps one value, and makes it again only when its key changes.
template <class Key, class Value>
class Memo {
public:
    template <class Make>
    const std::shared_ptr<const Value>& get(const Key& key, const Make& make) {
        if (key_ != key) {
            value_ = std::make_shared<const Value>(make());
            key_ = key;
        }
        return value_;
    }

private:
    std::optional<Key> key_;
    std::shared_ptr<const Value> value_;
};

} // namespace hitscope
