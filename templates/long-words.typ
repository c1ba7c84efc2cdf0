// Lets a word of more letters than this break anywhere, where it would overrun its column.
#let break-words(longest, body) = {
  show regex("\\S{" + str(longest + 1) + ",}"): word => word.text.clusters().map(box).join()
  body
}
