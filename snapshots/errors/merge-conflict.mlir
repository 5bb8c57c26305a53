<<<<<<< ours
demo.left
=======
demo.right
>>>>>>> theirs
