#pragma once

#include "core/io/json/json_reader.h"
#include "core/io/json/json_writer.h"

// Boxes, triangles, answers and options, as lines of JSON and scenes both hold them.
namespace hitscope {

struct MovingBox {
    PosedBox start;
    std::optional<Pose> end;
};

// Reads the box's keys from an object that may have others; readBox refuses those.
PosedBox readBoxKeys(const JsonNode& node, Numbers numbers = Numbers::Finite);
PosedBox readBox(const JsonNode& node, Numbers numbers = Numbers::Finite);
// A box's "end", if it has one. What that leaves out is as at the start.
std::optional<Pose> readEnd(const JsonNode& box, const PosedBox& start);
MovingBox readMovingBox(const JsonNode& node);
Quat readRotation(const JsonNode& node, Numbers numbers = Numbers::Finite);
Triangle readTriangle(const JsonNode& node, Numbers numbers = Numbers::Finite);
Answer readAnswer(const JsonNode& node);
// "box", "triangle" and, if it is there, "answer". NaN is taken as the engine's own.
ReportedPair readReportedPair(const JsonNode& node);
void readOptions(const JsonNode& node, StatedOptions& stated, bool& handleSeams);

// The rotation whose columns are `axes`; none unless they are of unit length and square to each other.
std::optional<Quat> rotationFromAxes(Mat3 axes);

// Each writes fields into an object that is already open.
void writeRotation(JsonWriter& out, const Quat& rotation);
void writeBox(JsonWriter& out, const PosedBox& box);
void writeAnswer(JsonWriter& out, const Answer& answer);
void writeOptions(JsonWriter& out, const StatedOptions& stated, bool handleSeams);

} // namespace hitscope
