title: My course
